// Sends every connection that would leave this machine to touchmove's proxy, which also speaks TLS directly.
"use strict";
const net = require("node:net");

const proxy = new URL(process.env.HTTPS_PROXY);
const connect = net.Socket.prototype.connect;
const isLocal = (host) => !host || /^(localhost|127\.\d+\.\d+\.\d+|::1)$/.test(host);

net.Socket.prototype.connect = function (...given) {
  // `net.connect` passes its arguments as one array.
  const [first, ...rest] = Array.isArray(given[0]) ? given[0] : given;
  const options = typeof first === "object" ? first : { port: first, host: typeof rest[0] === "string" ? rest[0] : "" };
  if (options.path || isLocal(options.host)) return connect.apply(this, given);
  const listener = rest.filter((argument) => typeof argument === "function");
  return connect.call(this, { ...options, host: proxy.hostname, port: Number(proxy.port) }, ...listener);
};
