"""Invented comments on three plainly different subjects."""

from tests.helpers import say

QUESTION = "What should the town change?"
SUBJECTS = {
    "parking": [
        "Parking downtown costs too much",
        "We need a bigger parking garage for cars",
        "Free parking would bring drivers back",
        "The parking meters keep swallowing coins",
        "Cars circle for ages to find parking",
        "Parking permits for drivers are too dear",
        "There is too much parking for cars already",
        "The parking garage closes early",
    ],
    "school": [
        "The school needs more teachers",
        "School classes have too many pupils",
        "Teachers at the school are underpaid",
        "Every school should feed its pupils lunch",
        "Homework at our school overwhelms pupils",
        "The school library lacks textbooks for pupils",
        "School lessons start too early for teachers",
        "Parents rarely meet the school teachers",
    ],
    "river": [
        "The river water smells of sewage",
        "Fish are dying in the river",
        "The river floods its banks each spring",
        "Swimming in the river water should be allowed",
        "Farms pollute the river water",
        "Boats churn up the river and scare fish",
        "The river needs a wall against floods",
        "Clean river water would bring the fish back",
    ],
}
TEXTS = [text for texts in SUBJECTS.values() for text in texts]
CHINESE = {
    "停车": [
        "停车费太贵",
        "商场的停车位不够",
        "路边停车挡住了车道",
        "地下停车场的车位太窄",
        "停车收费应该公开",
        "晚上停车找不到车位",
        "停车场出口经常堵车",
        "医院门口停车很难",
    ],
    "学校": [
        "学校的老师太少",
        "学校给学生的作业太多",
        "学校食堂的饭菜学生不爱吃",
        "学校应该给老师涨工资",
        "学校的教室坐不下学生",
        "学校放学太早",
        "学校的操场对学生不开放",
        "学校老师很少联系家长",
    ],
    "垃圾": [
        "垃圾桶总是满的",
        "垃圾分类没有人监督",
        "垃圾站的臭味很重",
        "厨余垃圾应该每天清运",
        "垃圾清运的时间太晚",
        "楼道里堆着垃圾",
        "垃圾回收点太远",
        "装修垃圾没有人清理",
    ],
}


def fill(arena, debate):
    """Each text's claim."""
    return {text: say(arena.participant(f"Resident {n % 5}"), debate, text) for n, text in enumerate(TEXTS)}


def texts_by_theme(person, debate):
    return {
        theme.name: {claim.text for claim in person.outline(debate, theme=theme.id, limit=100).claims}
        for theme in person.themes(debate).themes
    }
