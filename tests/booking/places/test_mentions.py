import pytest

from booking.places.mentions import find_places


def found(text):
    mentions = find_places(text)
    assert all(text[mention.start : mention.end] == mention.text for mention in mentions)
    return " ".join(mention.place.code or mention.place.name if mention.place else "?" for mention in mentions)


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("I need a flight from Boston to Chicago next Friday morning, under $400", "BOS CHI"),
        ("fly to nice on friday from london heathrow", "NCE LHR"),
        ("fly to New\xa0York from San\xa0Francisco", "NYC SFO"),
        ("sfo-jfk tomorrow", "SFO JFK"),
        ("bos to lax 2 adults", "BOS LAX"),
        ("sea to den", "SEA DEN"),
        ("CAN to PEK", "CAN PEK"),
        ("bostn to chicgo", "BOS CHI"),
        ("portland or seattle", "? SEA"),
        ("from portland, me to la", "PWM LAX"),
        ("boston washington friday", "BOS WAS"),
        ("I NEED TO FLY FROM BOSTON TO DENVER AND THE CAR", "BOS DEN"),
        ("change my Singapore Airlines flight to new york", "NYC"),
        ("do I need a visa for japan", "Japan"),
        ("下周五上海飞北京，最便宜的", "SHA BJS"),
        ("從臺北飛紐約", "TPE NYC"),
        ("晚上海口飞北京", "HAK BJS"),
        ("今晚上海虹桥到成都天府机场", "SHA TFU"),
        ("帮我推荐一家成都市区能看雪山的酒店，500 元左右", "CTU"),
        ("从新都桥到成都", "Xinduqiao CTU"),
        ("从SFO飞Tokyo", "SFO TYO"),
    ],
)
def test_places_are_found_in_order(text, places):
    assert found(text) == places


@pytest.mark.parametrize(
    "text",
    [
        "can you find a nice hotel, I am reading about it and want to go",
        "Can I get a refund for my bag",
        "Nice, thanks. Reading it now",
        "CAN YOU ADD ONE BAG FOR THE DOG",
        "a room with a sea view and a bath, under 400 USD",
        "I want to split the payment on my mobile",
        "it was booked by Mr Boston with Air France",
        "I am going to a wedding, from romantic to vegan",
        "retrieve my PNR for my Delta flight and change the surname to Garcia",
        "我想改签，换成明天早上的航班",
        "北京时间几点起飞，四川航空的",
    ],
)
def test_everyday_words_are_not_places(text):
    assert found(text) == ""
