// A real OpenID provider on loopback. Any name signs in; one that starts with "staff" is in the group Staff.
const [library, port, callback] = process.argv.slice(2);
const { default: Provider } = await import(library);

const claimsOf = (sub) => ({
  sub,
  name: sub,
  email: `${sub.replace("unverified-", "")}@example.edu`,
  email_verified: !sub.startsWith("unverified-"),
  groups: sub.startsWith("staff") ? ["Staff"] : ["Students"],
});

new Provider(`http://localhost:${port}`, {
  clients: [{ client_id: "lectern", client_secret: "only-for-tests", redirect_uris: [callback] }],
  pkce: { required: () => true },
  claims: { profile: ["name", "groups"], email: ["email", "email_verified"] },
  findAccount: (_, sub) => ({ accountId: sub, claims: () => claimsOf(sub) }),
}).listen(Number(port), "127.0.0.1");
