from random import Random

ALIASES = {
    "page_count": ["count_pages", "total_pages"],
    "locate": ["describe_page", "page_bounds"],
    "footer_links": ["pager_links", "nav_numbers"],
    "MAX_PAGE_SIZE": ["PAGE_SIZE_LIMIT", "LARGEST_PAGE"],
    "skipped": ["offset", "rows_before"],
    "radius": ["reach", "spread"],
    "shown": ["last_linked", "latest"],
}


def generate(rng: Random) -> str:
    size = rng.choice([1, 2, 5, 10, 10, 20, 20, 25, 50, 50, 0, 51])
    total = rng.choice([0, 1, size * 3, size * 2 + 1, rng.randrange(130), rng.randrange(130)])
    if rng.random() < 0.07:
        total = -1
    last = max(1, -(-total // max(size, 1)))
    number = rng.choice([0, 1, 1, 1, 2, last, last, last + 1, rng.randint(1, last), rng.randint(1, last)])
    pages = rng.randint(1, 14)
    footer = f"{rng.randint(1, pages)}, {pages}"
    return rng.choices(
        [
            f"page_count({total}, {size})",
            f"locate({total}, {number}, {size})",
            f"locate({rng.randrange(130)}, {rng.randint(1, 3)})",
            f"footer_links({footer})",
            f"footer_links({footer}, {rng.choice([0, 1, 3])})",
        ],
        weights=[2, 5, 2, 2, 1],
    )[0]
