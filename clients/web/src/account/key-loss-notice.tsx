import { useEffect } from "preact/hooks";
import { useSignal } from "../browser/signal.ts";
import { keyLoss, saveKeyLoss } from "../service/guest.ts";
import { Icon } from "../ui/icons.tsx";

const WORDS = {
  "signed-out":
    "This browser has been signed out. Play on as a new guest, or get your games back with a " +
    "link from the profile on your other device.",
  forgotten:
    "This site has forgotten you, so your games and ratings are no longer yours. " +
    "You can play on as a new guest.",
};

/** Stands above every page, and brings itself into view. */
export function KeyLossNotice() {
  const loss = useSignal(keyLoss);
  useEffect(() => {
    if (loss) scrollTo(0, 0);
  }, [loss]);
  return (
    <div aria-live="polite">
      {loss && (
        <div class="panel notice key-loss">
          <p>{WORDS[loss]}</p>
          <button
            type="button"
            class="quiet"
            aria-label="Dismiss the notice"
            onClick={() => saveKeyLoss(undefined)}
          >
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
