// A setup packed into a link. It goes after the #, which a browser never sends to a server.

const LONGEST = 1_000_000;

export async function linkTo(setup) {
  const packed = new Blob([JSON.stringify(setup)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}/lab#setup=${text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** What the address holds, unchecked, or null if it holds no setup. It throws if the link is damaged. */
export async function readLink() {
  const text = new URLSearchParams(location.hash.slice(1)).get("setup");
  if (text === null) return null;
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let json = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    json += part.value;
    if (json.length > LONGEST) throw new RangeError("The link is too long.");
  }
  return JSON.parse(json);
}
