import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type ChatMessage, type Match, Unavailable } from "turnhall";
import { isOwnUser } from "../browser/account.ts";
import { useSignal } from "../browser/signal.ts";
import { tabStorage } from "../browser/storage.ts";
import { explain, newRequestId, reasonOf, UNREACHABLE } from "../service/client.ts";
import { asGuest } from "../service/guest.ts";
import type { MatchConnection } from "../service/match-connection.ts";
import { Icon } from "../ui/icons.tsx";
import { counted } from "../ui/words.ts";

const LONGEST_MESSAGE = 500;
const MOST_SHOWN = 500;
/** Within this distance of the end, the reader is following the latest. */
const FOLLOWING_PX = 24;

const TOO_FAST = "You are writing too fast. Wait a few seconds, and send it again.";

type ChatState = ReturnType<typeof useChat>;

/** A message counts as read once the chat has been on the screen with it. */
export function useChat(connection: MatchConnection, match: Match, seats: number[]) {
  const messages = useSignal(connection.chat.messages);
  const panel = useRef<HTMLElement>(null);
  const [inView, setInView] = useState(false);
  const key = `read.${match.id}`;
  const others = match.players.some((player, seat) => !player.bot && !seats.includes(seat));
  const shown = !match.settings?.noChat && (others || messages.length > 0);

  useEffect(() => {
    const watcher = new IntersectionObserver(
      (sightings) => setInView((sightings.at(-1)?.intersectionRatio ?? 0) >= 0.6),
      { threshold: 0.6 },
    );
    if (panel.current) watcher.observe(panel.current);
    return () => watcher.disconnect();
  }, [shown]);

  const latest = messages.at(-1)?.number;
  useEffect(() => {
    if (inView && latest) tabStorage.save(key, latest);
  }, [inView, latest]);

  const isOwn = ({ userId, seat }: ChatMessage) =>
    userId ? isOwnUser(userId) : seats.includes(seat ?? -1);
  const readUpTo = inView ? Infinity : (tabStorage.load<number>(key) ?? 0);
  const unread = messages.filter((each) => each.number > readUpTo && !isOwn(each)).length;
  return { messages, shown, unread, panel, isOwn };
}

/** On a phone the chat is below the board, so this tells of it from above. */
export function ChatButton({ chat: { unread, panel } }: { chat: ChatState }) {
  return (
    <button
      type="button"
      class="quiet chat-button"
      aria-label={unread > 0 ? `Chat, ${counted(unread, "unread message")}` : "Chat"}
      onClick={() => panel.current?.scrollIntoView({ block: "center" })}
    >
      <Icon name="chat" />
      {unread > 0 && <span class="unread">{unread > 9 ? "9+" : unread}</span>}
    </button>
  );
}

interface ChatProps {
  chat: ChatState;
  connection: MatchConnection;
  match: Match;
  onChoose: (userId: string) => void;
}

export function Chat({ chat, connection, match, onChoose }: ChatProps) {
  const { messages, panel, isOwn } = chat;
  const list = useRef<HTMLOListElement>(null);
  const following = useRef(true);
  const latest = messages.at(-1);

  useLayoutEffect(() => {
    const wanted = following.current || (latest && isOwn(latest));
    if (list.current && wanted) list.current.scrollTop = list.current.scrollHeight;
  }, [latest?.number]);

  function onScroll({ scrollHeight, scrollTop, clientHeight }: HTMLElement) {
    following.current = scrollHeight - scrollTop - clientHeight < FOLLOWING_PX;
  }

  const watching = match.seat === undefined && match.startTime && !match.outcome;
  return (
    <section ref={panel} class="panel chat" aria-label="Chat">
      <h2 class="eyebrow">Chat</h2>
      <ol
        ref={list}
        class="plain"
        aria-live="polite"
        onScroll={(event) => onScroll(event.currentTarget)}
      >
        {messages.slice(-MOST_SHOWN).map((message) => (
          <li key={message.number} class={isOwn(message) ? "own" : ""}>
            {message.userId && !isOwn(message) ? (
              <button type="button" class="author" onClick={() => onChoose(message.userId)}>
                <bdi>{message.name}</bdi>
              </button>
            ) : (
              <bdi class="author">{message.name}</bdi>
            )}
            {message.seat === undefined && <small> watching</small>} <bdi>{message.text}</bdi>
          </li>
        ))}
      </ol>
      <MessageForm connection={connection} seat={match.seat} />
      {watching && <small>The players do not see what spectators say during the game.</small>}
    </section>
  );
}

function MessageForm({
  connection,
  seat,
}: {
  connection: MatchConnection;
  seat: number | undefined;
}) {
  const [draft, setDraft] = useState("");
  const [refusal, setRefusal] = useState("");
  const sending = useRef(false);
  // A message whose answer was lost keeps its id, so that to send it again does not say it twice.
  const unconfirmed = useRef<{ text: string; requestId: string } | undefined>(undefined);
  const excess = [...draft.trim()].length - LONGEST_MESSAGE;

  const { connected } = useSignal(connection.state);
  useEffect(() => {
    if (connected) setRefusal((text) => (text === UNREACHABLE ? "" : text));
  }, [connected]);

  async function send(event: Event) {
    event.preventDefault();
    const text = draft.trim();
    if (!text || excess > 0 || sending.current) return;
    const requestId =
      unconfirmed.current?.text === text ? unconfirmed.current.requestId : newRequestId();
    const say = (token: string) => connection.chat.say(text, token, requestId);
    sending.current = true;
    unconfirmed.current = undefined;
    setRefusal("");
    try {
      await (seat === undefined ? asGuest(({ key }) => say(key)) : say(connection.tokenOf(seat)));
      // What has been typed meanwhile is the start of the next message.
      setDraft((now) => (now.startsWith(draft) ? now.slice(draft.length) : now));
    } catch (error) {
      if (error instanceof Unavailable) unconfirmed.current = { text, requestId };
      setRefusal(reasonOf(error) === "BUSY" ? TOO_FAST : explain(error));
    } finally {
      sending.current = false;
    }
  }

  return (
    <form onSubmit={send}>
      <div class="joined">
        <input
          aria-label="Chat message"
          placeholder="Write a message"
          autocomplete="off"
          enterkeyhint="send"
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" aria-label="Send the message">
          Send
        </button>
      </div>
      <p class="refusal" aria-live="assertive">
        {excess > 0
          ? `A message has at most ${LONGEST_MESSAGE} characters. This one has ${excess} too many.`
          : refusal}
      </p>
    </form>
  );
}
