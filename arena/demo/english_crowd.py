"""What the rest of the invented town says about Mill Street."""

from arena.demo.script import Crowd

CLOSE = Crowd(
    {
        "Grace": "I push a double buggy down there every morning. At the bakery the pavement is so narrow"
        " that I end up in the road.",
        "Amir": "My café could put out eight tables if the parking bays went. That is two more jobs.",
        "Isla": "The air outside the school gate is foul because engines idle in the queue.",
        "Dev": "People spend more when they can wander. Nobody wanders between two lanes of traffic.",
        "Ruth": "I am eighty-one and I have stopped crossing to the chemist. The cars come too fast.",
        "Leo": "We have no town square. Mill Street could be one.",
        "Hannah": "Closing it will be awkward for a year, but I would rather get it over with.",
    },
    objections=(
        "The pavement at the bakery can be widened without closing the whole street.",
        "Outdoor tables earn nothing from October to April.",
        "The same queue would simply idle on Church Lane, right beside the nursery.",
    ),
    rejoinder="There is no room to widen it while two lanes and the bays stay.",
    agreement="It is the same with a wheelchair. I go round by the river to avoid it.",
    question="Is that true of hardware and groceries, or only of cafés?",
    answer="I only know about cafés and gift shops. Heavy goods may well be different.",
    reservation="A zebra crossing might be enough for that, and could be there by Easter.",
)

OPEN = Crowd(
    {
        "Frank": "I sell paint and timber. Nobody carries a door to the station car park.",
        "Joan": "The last bus to our village leaves at ten past five, so I have to drive.",
        "Wen": "Church Lane will take all the traffic. It has no pavement at all.",
        "Sofia": "Half of my customers stop for five minutes on their way to work.",
        "Colin": "My blue badge is no use if I cannot get near the door.",
        "Nadia": "The retail park is ten minutes away and parking there is free. People will just go there.",
        "Pete": "The street is noisy, but a quiet street with empty shops would be worse.",
    },
    objections=(
        "A loading bay behind the shop would do that job.",
        "You could still drive into town. You would only park two streets further away.",
        "Through traffic would take the bypass once the short cut is gone.",
    ),
    rejoinder="The yard behind us belongs to the brewery, and they have said no twice.",
    agreement="It is the same for us with sacks of compost and dog food.",
    question="How do you know which of them came by car?",
    answer="I can see the bays from the till. It is my impression, not a count.",
    reservation="Most closed streets still let badge holders in.",
)

WEEKENDS = Crowd(
    {
        "Olivia": "Deliveries come on weekdays and families come on Saturday. Each could have the street.",
        "Kiran": "A weekend closure needs only four planters, so we can undo it if it fails.",
        "Martha": "The Saturday market has outgrown the car park. It could move to the street.",
        "Yusuf": "We should try it for one summer and count the customers properly.",
        "Elaine": "I work at the surgery. We are shut at weekends, so our patients would lose nothing.",
        "Ben": "Neither side will get everything. This gives each of them part of the week.",
        "Chloe": "I would love it closed all week, but I doubt that the shops could bear it yet.",
    },
    objections=(
        "Saturday is the one day when working people can collect anything heavy.",
        "A cheap trial with ugly barriers will put people off the real thing.",
        "The stalls would stand right in front of shops that pay rates all year.",
    ),
    rejoinder="We could leave it open until ten on Saturday mornings for collections.",
    agreement="Our deliveries are all on Tuesday and Friday, so that would suit us.",
    question="Who would do the counting, and would both sides trust them?",
    answer="The college has offered its geography students. The traders could check the sheets.",
    reservation="The chemist is open on Saturdays, and has many of the same patients.",
)
