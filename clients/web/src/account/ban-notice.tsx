import { account } from "../browser/account.ts";
import { useSignal } from "../browser/signal.ts";
import { BANNED } from "../service/client.ts";
import { bannedKey } from "../service/guest.ts";

export function BanNotice() {
  const [guest, key] = [useSignal(account), useSignal(bannedKey)];
  if (guest?.key !== key) return null;
  return (
    <p class="panel notice" role="status">
      {BANNED}
    </p>
  );
}
