from campaign.printing.rules import experience_boxes
from scenarios.rules.roster import Member


def advances(member):
    return [box.xp for box in experience_boxes(member) if box.advance]


def test_experience_boxes_follow_the_rulebooks_tracks():
    hero = Member(number=1, name="Karl", xp=9)
    assert advances(hero) == [
        *(2, 4, 6, 8, 11, 14, 17, 20, 24, 28, 32, 36, 41, 46, 51, 57, 63, 69, 76, 83, 90)
    ]
    assert [box.earned for box in experience_boxes(hero)] == [True] * 9 + [False] * 81
    assert advances(Member(number=2, name="Lads", kind="henchman")) == [2, 5, 9, 14]


def test_ogres_need_twice_the_boxes_and_animals_none():
    def group(tag):
        return Member(number=1, name="Them", kind="henchman", holdings={"tag": {tag: 1}})

    assert advances(group("slow-advance")) == [4, 10, 18, 28]
    assert experience_boxes(group("no-xp")) == []
