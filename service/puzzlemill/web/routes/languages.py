"""The sentences of the players' pages, in the language that suits a visitor."""

from typing import Annotated, TypeAlias

from fastapi import APIRouter, Depends, Query, Request, Response

from puzzlemill.core.page_messages import PageMessages, first_known, page_messages
from puzzlemill.web.access import needs
from puzzlemill.web.answers import answer

router = APIRouter(tags=["players"])


def visitors_messages(
    request: Request,
    lang: Annotated[str, Query(description='Any language tag, such as "de" or "zh-CN".')] = "",
) -> PageMessages:
    """Browsers list their languages with the favourite first, so the weights are not read."""
    accepted = request.headers.get("accept-language", "").split(",")
    return page_messages(first_known([lang, *(each.partition(";")[0] for each in accepted)]))


VisitorsMessages: TypeAlias = Annotated[PageMessages, Depends(visitors_messages)]


@router.get("/messages", response_model=PageMessages)
@needs("nothing")
async def get_messages(messages: VisitorsMessages) -> Response:
    """The page's sentences in `lang`, or else by `Accept-Language`, or else in English."""
    return answer(messages, headers={"Vary": "Accept-Language"})
