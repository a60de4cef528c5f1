// A program written for TypeSafe's own service. Only its environment points it at Usher.
import assert from "node:assert/strict";
import * as sdk from "@typesafe-ai/sdk";

const client = new sdk.TypeSafeClient();
const elsewhere = (room, options) =>
  new sdk.TypeSafeClient({ baseURL: client.baseURL.replace(/[^/]+$/, room), retry: { maxRetries: 0 }, ...options });
const questions = {
  urgent: sdk.noul("Is it urgent?"),
  team: sdk.choice("Who should handle it?", { shipping: null, billing: "Charges and refunds" }),
  mood: sdk.score("How upset is the writer?", ["Calm", { level: "Furious" }]),
};
const ticket = { state: { ticket: "I was charged twice." }, questions };

const { data, requestId } = await client.systemOne(ticket).withResponse();
assert.equal(data.model, "simulated");
assert.deepEqual(data.answers.urgent, { type: "noul", noul: 0.75 });
assert.equal(data.answers.team.choice, "billing");
assert.deepEqual(Object.entries(data.answers.team.probabilities), [["shipping", 0.125], ["billing", 0.875]]);
assert.deepEqual(data.answers.mood.legend, { 0: "Calm", 1: { level: "Furious" } });
assert.equal(typeof data.answers.mood.confidence, "number");
assert.ok(data.usage.input_tokens > 0);
assert.deepEqual((await client.models.list()).map((model) => model.name), ["good-model"]);

const png = sdk.image(Uint8Array.from([137, 80, 78, 71, 13, 10, 26, 10]));
await client.systemOne({ state: "See the receipt.", assets: { receipt: png }, questions });

const refusals = [
  [elsewhere("good", { apiKey: "wrong" }), ticket, sdk.AuthenticationError, /^401 .*token/],
  [elsewhere("not-mine"), ticket, sdk.PermissionDeniedError, /^403 \w+ /],
  [client, { state: 42, questions }, sdk.UnprocessableEntityError, /^422 state: /],
  [client, { state: "x", questions: { q: sdk.score("?", [..."0123456789A"]) } }, sdk.UnprocessableEntityError, /questions.q.criteria: .*10 levels/],
  [elsewhere("small"), { state: "word ".repeat(5000), questions }, sdk.BadRequestError, /never cuts input/],
  [elsewhere("limited"), ticket, sdk.RateLimitError, /rate limit/],
  [elsewhere("down"), ticket, sdk.InternalServerError, /Nothing is listening/],
];
for (const [caller, request, type, message] of refusals) {
  await assert.rejects(caller.systemOne(request), (error) => {
    assert.ok(error instanceof type, `${error} is not a ${type.name}`);
    assert.match(error.message, message);
    return true;
  });
}
console.log(requestId);
