// The page's half of the stand-in sign-in. Replace this file with your own provider's calls.

const NAME = "stand-in-name";

// Read once, so that a tab stays the same person when another tab signs in as somebody else.
const signedInAs = localStorage.getItem(NAME);

export const isSignedIn = () => signedInAs !== null;

export async function signIn(name) {
  await jwtFor(name);
  localStorage.setItem(NAME, name);
}

export const signOut = () => localStorage.removeItem(NAME);

/** The client calls this at first, and again whenever its JWT has expired. */
export async function freshJwt() {
  for (;;) {
    try {
      return await jwtFor(signedInAs);
    } catch (error) {
      // A failure would end the page's streams, so outlast a network that is away.
      if (!(error instanceof TypeError)) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

/** The `sub` of that person's JWTs, which Turnhall calls their external id. */
export const externalIdOf = (name) => name.trim().toLowerCase();

async function jwtFor(name) {
  const response = await fetch("jwt", { method: "POST", body: name });
  const { jwt, error } = await response.json();
  if (error) throw new Error(error);
  return jwt;
}
