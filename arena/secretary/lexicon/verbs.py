"""Common English verbs: enough to tell a clause from a phrase. An unknown verb only costs a cut."""

from arena.secretary.patterns import word_set

BASE = word_set(
    """accept add affect afford agree allow appear apply argue arrive ask attract avoid ban bear beat
    become begin believe belong benefit block boost borrow break breathe bring build burn buy call cancel
    care carry catch cause change charge cheat check choose clean climb close collapse come commute
    compete complain consider continue cook cost count cover crash create cross cry cut cycle damage
    decide decline deliver demand deny depend deserve destroy die differ disagree disappear dislike double
    drink drive drop earn eat educate emit employ encourage end enjoy ensure exist expand expect explain
    face fail fall fear feed feel fight fill find finish fit fix flood fly follow forget freeze fund gain
    get give go grow happen harm hate hear help hide hire hit hold hope hurt ignore imagine improve
    include increase invest involve join keep kill know lack last lead leak learn leave lend let lie like
    limit listen live look lose love lower make matter mean meet melt miss move need offer open oppose
    overflow own park pass pay pick play pollute prefer prevent produce protect prove provide pull push
    put quit rain raise reach read receive recover reduce refuse reject rely remain remember remove
    replace require resign return ride rise ruin run save say see seem sell send serve set share shop show
    shrink shut sink sit skip sleep slow smell snow soar solve sound speak speed spend spread stagnate
    stand start stay steal stink stop struggle study suck suffer support survive take talk taste teach
    tell tend think thrive throw travel treat trust try turn understand use vary visit vote wait wake walk
    want waste watch wear win wish work worry worsen write attend deter widen multiply triple halve boil
    rot decay recycle compare operate perform respond retire relax vanish shift plummet pile cope drain
    erode dry escape govern injure lag"""
)
PAST = word_set(
    """ate became began blew bought broke brought built burnt burst came caught chose dealt drank drew
    drove fed fell felt fled flew forgot fought found froze gave got grew heard held hid kept knew led
    left lent lost made meant met overslept paid ran rang rode rose said sang sank sat saw sent shook shot
    shrank slept sold spent spoke stole stood struck stuck swam taught thought threw told took understood
    went woke won wore wrote"""
)
# The same in the past, so that they follow any subject.
UNCHANGING = word_set("shut quit hit put hurt spread")
# At the head of a sentence these give an order; other verbs there are as often nouns ("Work is hard").
COMMANDS = word_set(
    """let let's lets please don't dont do never stop take give make go get bring keep put tell ask try
    buy build ban raise lower cut vote close open leave stay come look read listen consider remember
    forget sign join pay add remove fix lock use support reject choose call be wear turn hurry send check
    save help allow hire"""
)
