import { useEffect, useMemo, useState } from "preact/hooks";
import { account } from "../browser/account.ts";
import { HOME, useTitle } from "../browser/routes.ts";
import { client, explain, newRequestId } from "../service/client.ts";
import { isRevoked, redeemLink } from "../service/guest.ts";
import { ErrorPage, Loading } from "../ui/placeholder-pages.tsx";

type Step = "working" | "asking" | { failure: unknown };

/** Makes this browser the guest of another device. */
export function LinkPage({ code }: { code: string }) {
  const [step, setStep] = useState<Step>("working");
  const requestId = useMemo(newRequestId, []);
  useTitle("Add this device");

  async function link({ confirmed }: { confirmed: boolean }) {
    setStep("working");
    try {
      if (!confirmed && (await guestHasGames())) return setStep("asking");
      await redeemLink(code, requestId);
      location.replace(HOME);
    } catch (failure) {
      setStep({ failure });
    }
  }

  useEffect(() => {
    if (code) link({ confirmed: false });
  }, []);

  if (!code) {
    return <ErrorPage title="This link has no code">Open the whole link again.</ErrorPage>;
  }
  if (step === "working") return <Loading>Adding this device…</Loading>;
  if (step !== "asking" && isRevoked(step.failure)) {
    return <ErrorPage title="This link does not work">{explain(step.failure)}</ErrorPage>;
  }
  return (
    <section class="centred panel">
      <h1>{step === "asking" ? "Replace this browser’s guest?" : "This device was not added"}</h1>
      {step === "asking" ? (
        <p>
          This browser has games as <bdi>{account.value?.name}</bdi>. If the link is another
          guest’s, you will no longer reach those games from here. Use it only if you made it
          yourself.
        </p>
      ) : (
        <p role="alert">{explain(step.failure)}</p>
      )}
      <div class="row">
        <a class="button primary" href={HOME}>
          Go back
        </a>
        <button type="button" onClick={() => link({ confirmed: step === "asking" })}>
          {step === "asking" ? "Replace the guest" : "Try again"}
        </button>
      </div>
    </section>
  );
}

async function guestHasGames(): Promise<boolean> {
  const token = account.value?.key;
  if (!token) return false;
  try {
    return (await client.listMatches({ token, mine: true, pageSize: 1 })).matches.length > 0;
  } catch (error) {
    if (isRevoked(error)) return false;
    throw error;
  }
}
