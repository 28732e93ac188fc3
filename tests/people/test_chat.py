import asyncio

from tests.support.service import next_of, refused
from turnhall import Settings
from turnhall_service.people import chat


async def heard(client, match_id, **caller):
    return [each.text for each in (await client.list_messages(match_id, **caller)).messages]


async def test_messages_are_durable_said_once_and_in_one_order_for_everybody(site):
    ann, bo = await site.guests("Ann", "Bo")
    match_id = (await ann.create_match("count", [ann.user, bo.user])).match.id
    stream, plain = bo.watch_match(match_id, after_message=0), ann.watch_match(match_id)
    await anext(stream), await anext(plain)
    said = await asyncio.gather(
        *(user.say(match_id, f"<i>{n}", request_id=str(n)) for n in range(10) for user in (ann, bo))
    )
    await site.restart()
    assert await ann.say(match_id, "<i>0", request_id="0") == said[0]
    with refused("REQUEST_ID_REUSED"):
        await ann.say(match_id, "other", request_id="0")
    last = await ann.say(match_id, "last")
    expected = sorted((each.message for each in [*said, last]), key=lambda each: each.number)
    assert [each.number for each in expected] == list(range(1, 22))

    streamed = []
    while len(streamed) < 21:
        streamed += (await next_of(stream)).messages
    first = (await site.anybody.list_messages(match_id, page_size=15)).messages
    rest = (await site.anybody.list_messages(match_id, after_message=first[-1].number)).messages
    assert streamed == [*first, *rest] == expected

    poll = asyncio.create_task(bo.list_messages(match_id, after_message=21, wait=60))
    await ann.say(match_id, "awaited")
    assert [(each.name, each.seat, each.text) for each in (await poll).messages] == [
        ("Ann", 0, "awaited")
    ]
    await bo.join_match(match_id)
    assert (await next_of(plain)).match.revision == 2
    await stream.aclose(), await plain.aclose()


async def test_players_never_see_what_spectators_say_during_play(small_site):
    ann, cy = await small_site.guests("Ann", "Cy")
    made = await ann.create_match("count", [ann.user, "Bo"])
    match_id, anybody = made.match.id, small_site.anybody
    stream = ann.watch_match(match_id, after_message=0)
    await anext(stream)
    await cy.say(match_id, "play add 2")
    await anybody.say(match_id, "hello", token=made.tokens[1])
    assert [each.text for each in (await next_of(stream)).messages] == ["hello"]
    await stream.aclose()
    await ann.resign(match_id)
    await cy.say(match_id, "well played")
    for token in (ann.key, made.tokens[1], made.host_token):
        assert await heard(anybody, match_id, token=token) == ["hello", "well played"]
    for reader in (cy, anybody, small_site.operator):
        assert await heard(reader, match_id) == ["play add 2", "hello", "well played"]


async def test_a_block_hides_messages_at_once_and_on_a_seats_token_too(site):
    ann, bo = await site.guests("Ann", "Bo")
    made = await ann.create_match("count", [ann.user, None])
    match_id = made.match.id
    await bo.join_match(match_id)
    await anext(stream := ann.watch_match(match_id, after_message=0))
    await ann.block_user(bo.user.id)
    await bo.say(match_id, "rude")
    await ann.say(match_id, "calm")
    assert [each.text for each in (await next_of(stream)).messages] == ["calm"]
    assert await heard(site.anybody, match_id, token=made.tokens[0]) == ["calm"]
    assert await heard(bo, match_id) == ["rude", "calm"]
    await stream.aclose()


async def test_a_message_that_cannot_be_is_refused(site, monkeypatch):
    ann, cy = await site.guests("Ann", "Cy")
    made = await ann.create_match("count", [ann.user, "Bo"])
    for text in ("", " ", "x" * 501, "a\x1b[2J", "a\nb", "\ufdd00\ufdd1"):
        with refused("BAD_FIELD", "a message"):
            await ann.say(made.match.id, text)
    with refused("CREDENTIAL_MISSING"):
        await site.anybody.say(made.match.id, "hello")
    private = await ann.create_match(
        "count", [ann.user, "Bo"], settings=Settings(no_spectators=True)
    )
    for call in (cy.say(private.match.id, "hello"), cy.list_messages(private.match.id)):
        with refused("NO_SPECTATORS"):
            await call

    monkeypatch.setattr(chat, "MOST_MESSAGES", 2)
    for user in (cy, ann):
        await user.say(made.match.id, "x" * 500)
        with refused("LIMIT_REACHED", "the chat is full"):
            await user.say(made.match.id, "more")
    poll = asyncio.create_task(cy.list_messages(made.match.id, after_message=2, wait=60))
    await ann.delete_match(made.match.id)
    with refused("MATCH_NOT_FOUND"):
        await poll


async def test_pasted_text_loses_only_what_could_reorder_the_line_around_it(small_site):
    [ann] = await small_site.guests("Ann")
    match_id = (await ann.create_match("count", [ann.user])).match.id
    said = await ann.say(match_id, " hi\t\u2068مريم\u2069 👩\u200d🚀")
    assert said.message.text == " hi مريم 👩\u200d🚀"
