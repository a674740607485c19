"""Parameters that several calls of the API take."""

from typing import Annotated

from pydantic import Field

LanguageName = Annotated[
    str | None, Field(max_length=40, description="An ISO 639 code or an English name. Without it, it is detected.")
]
CorpusName = Annotated[str | None, Field(description="A name from `/api/corpora`. By default, the first.")]
