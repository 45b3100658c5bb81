"""`shipgym corpus fetch` for an image's build, which has only a server's libraries."""

from code_review.authoring.changes.fetching import fetch
from code_review.changes.index import BUNDLED, load_index
from code_review.settings import CodeReviewSettings

if __name__ == "__main__":
    fetch(load_index(BUNDLED, CodeReviewSettings().fetched), index_url=None)
