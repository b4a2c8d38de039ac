// A server with one person, fern, whose signing, verifying and parsing are all Fedify's.
// Its argument is the kind of signature to send. It prints its address, then answers each line
// of JSON on its input, [command, ...arguments], with one on its output.
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { buffer } from "node:stream/consumers";
import { createFederation, MemoryKvStore } from "@fedify/fedify";
import * as vocab from "@fedify/vocab";

const sent = [], received = [], refused = [], activities = new Map();

// Nothing may leave loopback, where there is no HTTPS for WebFinger.
const realFetch = fetch;
globalThis.fetch = async (input, options) => {
  const request = new Request(input, options), url = new URL(request.url);
  if (url.hostname !== "127.0.0.1") throw new Error(`${url} isn't on loopback.`);
  url.protocol = "http:";
  const { method, headers } = request, body = method === "POST" ? await request.arrayBuffer() : null;
  const response = await realFetch(url, { method, headers, body, redirect: "manual" });
  if (body) sent.push([headers.has("Signature-Input") ? "rfc9421" : "draft-cavage-http-signatures-12", response.status]);
  return response;
};

const server = createServer(async (incoming, outgoing) => {
  const { method, headers } = incoming, body = method === "POST" ? await buffer(incoming) : null;
  const request = new Request(origin + incoming.url, { method, headers, body });
  const response = await federation.fetch(request, { contextData: null });
  if (body && !response.ok) refused.push(`${response.status}: ${body}`);
  outgoing.writeHead(response.status, Object.fromEntries(response.headers));
  outgoing.end(Buffer.from(await response.arrayBuffer()));
});
await once(server.listen(0, "127.0.0.1"), "listening");
const origin = `http://127.0.0.1:${server.address().port}`;

const keys = await crypto.subtle.generateKey(
  { name: "RSASSA-PKCS1-v1_5", modulusLength: 2048, publicExponent: new Uint8Array([1, 0, 1]), hash: "SHA-256" },
  true,
  ["sign", "verify"],
);
const federation = createFederation({ kv: new MemoryKvStore(), allowPrivateAddress: true, firstKnock: process.argv[2] });
federation
  .setActorDispatcher("/users/{identifier}", async (context, identifier) => new vocab.Person({
    id: context.getActorUri(identifier),
    preferredUsername: identifier,
    inbox: context.getInboxUri(identifier),
    publicKey: (await context.getActorKeyPairs(identifier))[0].cryptographicKey,
  }))
  .setKeyPairsDispatcher(() => [keys]);
// A listener is called only once the signature is verified, and its key is the actor's.
federation.setInboxListeners("/users/{identifier}/inbox").on(vocab.Activity, async (_, activity) => {
  received.push(await described(activity));
});
const context = federation.createContext(new URL(origin), null), fern = context.getActorUri("fern");

// What Fedify made of it. What it embeds is read too, and what it only names is left as an id.
async function described(object) {
  const found = { type: object.constructor.name, id: object.id };
  if (object instanceof vocab.Activity) {
    const documentLoader = () => Promise.reject(new Error("It isn't embedded."));
    const inner = await object.getObject({ documentLoader, suppressError: true, crossOrigin: "trust" });
    return { ...found, actor: object.actorId, object: inner ? await described(inner) : object.objectId };
  }
  const { name, content, attributionId: author, replyTargetId: parent } = object;
  return { ...found, name: name?.toString(), content: content?.toString(), author, parent };
}

const newId = () => new URL(`/things/${crypto.randomUUID()}`, origin);
let group;
async function send(Type, object) {
  const activity = new Type({ id: newId(), actor: fern, object });
  activities.set(activity.id.href, activity);
  await context.sendActivity({ identifier: "fern" }, group, activity);
  return activity.id;
}

const commands = {
  async look_up(name) {
    const found = await context.lookupObject(name);
    if (found instanceof vocab.Group) group = found;
    return described(found);
  },
  async outbox() {
    const items = await Array.fromAsync(context.traverseCollection(await group.getOutbox(context)));
    return Promise.all(items.map(described));
  },
  async followers() {
    const documentLoader = await context.getDocumentLoader({ identifier: "fern" }); // which has no cache
    return (await context.lookupObject(group.followersId, { documentLoader })).totalItems;
  },
  follow: () => send(vocab.Follow, group.id),
  like: (id) => send(vocab.Like, new URL(id)),
  undo: (id) => send(vocab.Undo, activities.get(id)),
  reply: (id, content) => send(vocab.Create, new vocab.Note({
    id: newId(), attribution: fern, replyTarget: new URL(id), content, to: vocab.PUBLIC_COLLECTION, cc: group.id,
  })),
  seen: () => ({ sent, received, refused }),
};

console.log(JSON.stringify(origin));
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...parameters] = JSON.parse(line);
  console.log(JSON.stringify(await commands[command](...parameters)));
}
process.exit();
