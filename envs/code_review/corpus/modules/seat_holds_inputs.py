from random import Random

ALIASES = {
    "BoxOffice": ["TicketDesk", "Venue"],
    "buy": ["sell", "book"],
    "buy_best": ["sell_front", "book_next"],
    "refund": ["cancel", "take_back"],
    "house_value": ["full_house", "worth"],
    "_unsold": ["_vacant", "_open_seats"],
    "_takings": ["_revenue", "_income"],
}


def generate(rng: Random) -> str:
    seats = rng.randint(1, 3)
    seat = rng.randint(1, seats)
    first, threads = rng.choice(
        [
            ("", f"o.buy({seat}), o.buy({seat}), o.house_value()"),
            ("", "o.buy_best(), o.buy_best(), [o.house_value(), o.buy_best()]"),
            (f"o.buy({seat})\n", f"o.refund({seat}), o.refund({seat}), o.house_value()"),
        ]
    )
    return f"o = BoxOffice({seats}, {rng.randint(8, 95)})\n{first}in_threads({threads})\no.house_value()"
