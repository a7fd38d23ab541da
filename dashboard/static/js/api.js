// Calls to the server. A failure is thrown as a Refusal, whose message is fit to show.

const TOKEN = "weakspot-token";

export class Refusal extends Error {
  constructor({ code, message }, hasMovedOn = false) {
    super(message[0].toUpperCase() + message.slice(1));
    // A message that begins with a file's name must keep its letter case.
    if (/^\S*[:/]/.test(message)) this.message = message;
    this.code = code;
    this.hasMovedOn = hasMovedOn;
  }
}

const unreachable = () =>
  new Refusal({
    code: "unreachable",
    message: "Weakspot can't be reached. Is “weakspot serve” still running?",
  });

/** Take the token out of the address, so that it is in no bookmark or screenshot. */
export function takeToken() {
  const token = location.hash.match(/^#token=([\w-]+)/)?.[1];
  if (!token) return;
  localStorage.setItem(TOKEN, token);
  history.replaceState(null, "", "#/");
}

const authorization = () => `Bearer ${localStorage.getItem(TOKEN)}`;

export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value);
  return given.length ? `${path}?${new URLSearchParams(given)}` : path;
}

export const ofSubject = (name, rest = "") => `/subjects/${encodeURIComponent(name)}${rest}`;

async function request(method, path, body) {
  const headers = { Authorization: authorization(), "Content-Type": "application/json" };
  const response = await fetch(`/api${path}`, { method, headers, body: body && JSON.stringify(body) }).catch(
    () => {
      throw unreachable();
    },
  );
  if (response.ok) return response;
  const { error, moved_on: hasMovedOn } = await response.json();
  throw new Refusal(error, hasMovedOn);
}

export const send = async (method, path, body) => (await request(method, path, body)).json();
export const get = (path, query) => send("GET", withQuery(path, query));
export const post = (path, body = {}) => send("POST", path, body);

/** A load whose calls, if they overlap, all give the last one's reply. A slow reply then undoes no later one. */
export function newest(load) {
  let last;
  return async (...given) => {
    last = load(...given);
    let awaited;
    while (awaited !== last) await (awaited = last).catch(() => {});
    return awaited;
  };
}

/** An image element can't send the token, so its bytes are fetched for it. Gives its covers, as `[number, box]`. */
export async function loadPicture(image, path, query) {
  const response = await request("GET", withQuery(path, query));
  const address = URL.createObjectURL(await response.blob());
  image.src = address;
  await image.decode().finally(() => URL.revokeObjectURL(address));
  return JSON.parse(response.headers.get("Weakspot-Covers")) ?? [];
}

/** Save what a route gives as a file of this name. Gives the response's headers. */
export async function download(path, query, name) {
  const response = await request("GET", withQuery(path, query));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return response.headers;
}

/** By XMLHttpRequest, since fetch does not tell how much has been sent. */
export function upload(path, file, onProgress) {
  return new Promise((resolve, reject) => {
    const sending = new XMLHttpRequest();
    sending.open("PUT", `/api${path}`);
    sending.responseType = "json";
    sending.setRequestHeader("Authorization", authorization());
    sending.upload.onprogress = (event) => onProgress(event.loaded);
    sending.onload = () => (sending.status === 200 ? resolve() : reject(new Refusal(sending.response.error)));
    sending.onerror = () => reject(unreachable());
    sending.send(file);
  });
}
