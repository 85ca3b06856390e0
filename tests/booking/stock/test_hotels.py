import re
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.utils.html import escape

from booking.stock.hotels.columns import weekdays
from booking.stock.hotels.importing import plan
from booking.stock.models import Hotel, Night, Sale
from booking.suppliers.protocol import SoldOut
from booking.suppliers.readers import reader
from booking.suppliers.writers import writer
from policy.base.errors import Refusal
from policy.base.tables import Options
from tests.booking.suppliers.conformance.harness import ADA, stay_query
from tests.factories.stock import HEADER, ahead, hotel_plan, hotel_row

pytestmark = pytest.mark.django_db
IMPORT = "/admin/stock/hotel/import/"


def sell(key="one"):
    return writer("inventory").book(reader("inventory").search(stay_query())[0], [ADA], key=key)


def test_a_file_is_previewed_then_imported_and_its_export_changes_nothing(admin_client):
    upload = SimpleUploadedFile("hotels.csv", f"{HEADER}\n{hotel_row()}".encode())
    preview = admin_client.post(IMPORT, {"file": upload})
    assert "Harbour House" in preview.text and not Hotel.objects.exists()

    admin_client.post(IMPORT, {"token": preview.context["token"], "confirm": "1"})
    assert Night.objects.count() == 61

    again = plan(admin_client.get("/admin/stock/hotel/export/").content, Options())
    assert (again.problems, again.added, again.changed) == ([], [], [])


def test_an_imported_room_is_found_in_chat_booked_and_given_back(chat, settings, admin_client):
    settings.TRIPDESK_SUPPLIERS = ["inventory"]
    rows = "酒店;城市;房型;开始日期;结束日期;房价;库存;免费取消天数;特色\n"
    rows += f"云顶客栈;成都;大床房;{ahead(1)};{ahead(9)};$70;1;1;围炉煮茶、雪山景观"
    plan(rows.encode("gbk"), Options()).apply()
    search = {"destination": "Chengdu", "date": ahead(5).isoformat(), "nights": 2, "wishes": "想看雪山，围炉煮茶"}
    chat.run("search_hotels", **search)
    [row] = chat.card("options").data["items"]
    assert (row["price"]["amount"], row["why"][:2]) == ("140.00", ["雪山景观", "围炉煮茶"])
    chat.click(chat.card("options"), "select", item_id=row["id"])
    chat.click(chat.card("quote"), "approve")
    assert "found nothing" in chat.run("search_hotels", **search)
    sales, name = admin_client.get("/admin/stock/sale/").text, chat.customer.travellers.get().family_name
    assert "云顶客栈" in sales and escape(name) in sales
    assert Sale.objects.get().order.passengers == ()

    chat.run("cancel_booking", reference=Sale.objects.get().reference)
    chat.click(chat.card("quote"), "approve")
    assert not Night.objects.filter(sold__gt=0).exists()


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (hotel_row(city="Portland"), "Oregon"),
        (hotel_row(city="Xyzzyqq"), "not a known city"),
        (hotel_row(price=0, hotel="B"), "above zero"),
        (hotel_row(allotment=-1, hotel="B"), "from 0 to"),
        (hotel_row(first=9, last=2, hotel="B"), "before the first"),
        (hotel_row(last=5000, hotel="B"), "three years"),
        (hotel_row(first=60, last=70), "Row 2 already prices"),
    ],
)
def test_one_bad_row_is_named_and_nothing_is_imported(row, words):
    with pytest.raises(Refusal, match=f"Row 3.*{words}"):
        hotel_plan(hotel_row(), row).apply()
    assert not Hotel.objects.exists()


def test_weekend_rates_share_a_season_with_weekday_ones():
    rows = hotel_row(price=100, last=6) + ",Sun-Thu", hotel_row(price=150, last=6) + ",周五、周六"
    hotel_plan(*rows, header=HEADER + ",weekdays").apply()
    assert {night.day.weekday() for night in Night.objects.all() if night.price.amount == 150} == {4, 5}
    assert Night.objects.count() == 7


def test_a_new_file_keeps_what_was_sold_and_cannot_go_below_it(admin_client):
    hotel_plan(hotel_row()).apply()
    previewed = hotel_plan(hotel_row(allotment=0))
    sell()
    with pytest.raises(Refusal, match="meanwhile"):
        previewed.apply()
    assert "Already sold" in str(hotel_plan(hotel_row(allotment=0)).problems[0])
    night = f"/admin/stock/night/{Night.objects.get(day=ahead(30)).pk}/change/"
    assert "Already sold" in admin_client.post(night, {"price_0": 9, "price_1": "USD", "allotment": 0}).text
    admin_client.post(f"/admin/stock/hotel/{Hotel.objects.get().pk}/delete/", {"post": "yes"})

    hotel_plan(hotel_row(allotment=1, price=99)).apply()
    assert Night.objects.filter(sold=1).count() == 2
    assert reader("inventory").search(stay_query()) == []


@pytest.mark.parametrize("database", ["any", pytest.param("postgres", marks=pytest.mark.postgres)])
@pytest.mark.django_db(transaction=True)
def test_twelve_buyers_at_once_get_exactly_the_three_rooms(database):
    hotel_plan(hotel_row(allotment=3)).apply()
    [offer], start = reader("inventory").search(stay_query()), Barrier(12)

    def buy(n):
        start.wait()
        try:
            return writer("inventory").book(offer, [ADA], key=f"buyer-{n}")
        except SoldOut:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(12) as pool:
        assert len(list(filter(None, pool.map(buy, range(12))))) == Sale.objects.count() == 3
    assert list(Night.objects.filter(sold__gt=0).values_list("sold", flat=True)) == [3, 3]


@pytest.mark.parametrize(
    ("cell", "days"), [("Mon—Wed", {0, 1, 2}), ("Fri To Sun", {4, 5, 6}), ("Tues, Weds, Thurs, Sundays", {1, 2, 3, 6})]
)
def test_days_of_the_week_are_read_whole(cell, days):
    assert weekdays(cell, Options()) == days


@pytest.mark.parametrize("cell", ["Fri/Sat", "Sat & Sun", "Mon Wed Fri", "Mon-Wed-Fri", "Monthly"])
def test_days_of_the_week_that_cannot_be_read_whole_are_refused(cell):
    with pytest.raises(ValueError, match="days of the week"):
        weekdays(cell, Options())


def test_hotels_of_one_name_in_cities_of_one_name_stay_apart(admin_client):
    oregon, maine = (hotel_row(city=f'"Portland, {state}"', last=3) for state in ("Oregon", "Maine"))
    hotel_plan(oregon).apply()
    hotel_plan(maine + ",43.66,-70.26", header=HEADER + ",latitude,longitude").apply()
    hotel_plan(maine, oregon).apply()

    assert sorted(Hotel.objects.values_list("timezone", flat=True)) == ["America/Los_Angeles", "America/New_York"]
    again = plan(admin_client.get("/admin/stock/hotel/export/").content, Options())
    assert (again.problems, again.added, again.changed) == ([], [], [])


@pytest.mark.parametrize("city", ["Columbus, Georgia", "Suzhou, Anhui"])
def test_a_hotel_in_the_lesser_of_two_namesakes_is_exported_and_imported_again(admin_client, city):
    hotel_plan(hotel_row(city=f'"{city}"', last=3)).apply()
    again = plan(admin_client.get("/admin/stock/hotel/export/").content, Options())
    assert (again.problems, again.added, again.changed) == ([], [], [])


def test_a_reference_cannot_be_taken_for_a_flight_number_or_an_amount(monkeypatch):
    hotel_plan(hotel_row()).apply()
    monkeypatch.setattr("secrets.choice", lambda characters: characters[-1])
    assert not re.fullmatch(r"..\d+", sell().reference)
