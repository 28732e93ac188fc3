"""Holds a history to the guarantees. Each check yields a sentence for each breach."""

from bisect import bisect_left
from collections import Counter, defaultdict
from itertools import accumulate, pairwise

from tests.faults.results import counted_once, delivered
from tests.faults.tally import digest_after


def check(history):
    """Return the breaches by the name of the guarantee, and so nothing if all is well."""
    breaches = defaultdict(list)
    feed = _by_match(history.feed)
    user_feeds = {user: _by_match(changes) for user, changes in history.user_feeds.items()}
    for match_id, table in history.tables.items():
        findings = {
            "Durable": durable(table),
            "Once": once(table),
            "Ordered": ordered(table),
            "Fresh": fresh(table),
            "Secret": secret(table),
            "Replayable": replayable(table),
            "Contained": contained(table),
            "Clocks": clocks(table, history.outages),
            "Feed": followed(table, feed[match_id]),
            "Chat": chat(table),
            "Own feed": followed_by_its_users(table, match_id, user_feeds),
        }
        for guarantee, sentences in findings.items():
            for sentence in sentences:
                breaches[guarantee].append(f"{match_id}: {sentence}")
    for match_id in feed.keys() - history.tables.keys():
        breaches["Once"].append(f"{match_id}: it was created, but no request was told of it")
    for user, own_feed in user_feeds.items():
        for match_id in own_feed:
            if user not in getattr(history.tables.get(match_id), "users", ()):
                breaches["Own feed"].append(f"{match_id}: {user} was shown it, and has no seat")
    for guarantee, check_all in (("Rated", counted_once), ("Webhooks", delivered)):
        for sentence in check_all(history):
            breaches[guarantee].append(sentence)
    return dict(breaches)


def durable(table):
    kept = {sight.revision: sight for sight in table.log}
    for sight in _shown(table):
        if sight.revision not in kept or kept[sight.revision].digest != sight.digest:
            yield f"revision {sight.revision} was shown, and is now missing or different"
    for move in table.moves:
        if move.sight and getattr(kept.get(move.sight.revision), "word", None) != move.word:
            yield f"{move.word} was acknowledged as revision {move.sight.revision}, and is lost"


def once(table):
    if len(table.match_ids) > 1:
        yield f"one request created {len(table.match_ids)} matches"
    first_answers = {}
    for move in table.moves:
        answer = move.sight, move.refusal
        if first_answers.setdefault(move.word, answer) != answer:
            yield f"a repeat of {move.word} got another answer"
    accepted = {move.word for move in table.moves if move.sight}
    # Bots say "pass", and no client does.
    played = Counter(sight.word for sight in table.log if sight.word not in ("", "pass"))
    for word, times in played.items():
        if times > 1:
            yield f"{word} was played {times} times"
        if word not in accepted:
            yield f"{word} was played, though it was refused or never sent"


def ordered(table):
    whole = list(range(1, len(table.log) + 1))
    for sights in [table.log, *table.watches]:
        if (revisions := [sight.revision for sight in sights]) != whole:
            yield f"a reader got revisions {revisions} of {len(whole)}"
        elif [sight.word for sight in sights] != [sight.word for sight in table.log]:
            yield "a watcher was told of other moves than the log holds"


def fresh(table):
    answered = [call for call in table.moves + table.reads if call.sight]
    answered.sort(key=lambda call: call.ended)
    ends = [call.ended for call in answered]
    newest = [0, *accumulate((call.sight.revision for call in answered), max)]
    for read in table.reads:
        known = newest[bisect_left(ends, read.began)]
        if read.sight and read.sight.revision < known:
            yield f"a read got revision {read.sight.revision} after {known} had been answered"
    # Every call is for a match, a token and a revision that were acknowledged before it.
    for call in table.moves + table.reads:
        if call.refusal in ("MATCH_NOT_FOUND", "TOKEN_INVALID", "REVISION_AHEAD"):
            yield f"a call was refused with {call.refusal}"


def secret(table):
    for sight in [*_shown(table), *table.log]:
        if others := set(sight.secrets_of) - {sight.seat}:
            yield f"revision {sight.revision} showed seat {sight.seat} the secrets of {others}"


def replayable(table):
    digest = ""
    for sight in table.log:
        digest = digest_after(digest, sight.word) if sight.word else digest
        if sight.digest != digest:
            yield f"revision {sight.revision} does not follow from the moves before it"
            return


def contained(table):
    """Whatever else went wrong, this match was played to its end with no undue refusal."""
    if table.reason != ("timeout" if table.clock else "aborted" if table.aborted else "done"):
        yield f"it ended with the reason {table.reason!r}"
    for call in table.moves + table.reads:
        if call.refusal and not (call.word and call.refusal == "MATCH_OVER"):
            yield f"a call was refused with {call.refusal}"


def clocks(table, outages):
    if table.reason == "timeout":
        within = [(a, b) for a, b in outages if table.created < a and b < table.finished]
        played = table.finished - table.created - sum(end - start for start, end in within)
        if round(played, 3) < table.clock:
            yield f"the timeout came after {played:.3f} s of play, on a clock of {table.clock} s"


def followed(table, revisions):
    if any(earlier >= later for earlier, later in pairwise(revisions)):
        yield f"the feed gave revisions {revisions}"
    if revisions[-1:] != [len(table.log)]:
        yield f"the feed stopped at {revisions[-1:]}, and the log at {len(table.log)}"


def followed_by_its_users(table, match_id, user_feeds):
    for user in table.users:
        for sentence in followed(table, user_feeds[user].get(match_id, [])):
            yield f"for {user}, {sentence}"


def chat(table):
    for message in dict.fromkeys(table.said):
        if message not in table.chat:
            yield f"{message.text} was acknowledged as message {message.number}, and is lost"
    acknowledged = {message.text for message in table.said}
    for text, times in Counter(message.text for message in table.chat).items():
        if times > 1:
            yield f"{text} was said {times} times"
        if text not in acknowledged:
            yield f"{text} is in the chat, though it was refused or never sent"
    if (numbers := _numbers(table.chat)) != list(range(1, len(numbers) + 1)):
        yield f"the messages are numbered {numbers}"
    for heard in table.chat_watches:
        if heard != table.chat[: len(heard)]:
            yield f"a watcher's messages {_numbers(heard)} are not how the chat begins"
    for heard in table.chat_reads:
        if heard != table.chat:
            yield f"a reader's messages {_numbers(heard)} are not the chat's {len(numbers)}"
    for refusal in table.chat_refusals:
        yield f"a call was refused with {refusal}"


def _numbers(messages):
    return [message.number for message in messages]


def _by_match(changes):
    revisions = defaultdict(list)
    for match_id, revision in changes:
        revisions[match_id].append(revision)
    return revisions


def _shown(table):
    yield from (call.sight for call in table.moves + table.reads if call.sight)
    for sights in table.watches:
        yield from sights
