import { isIP } from 'node:net';
import { unescape as percentDecoded } from 'node:querystring';
import { Redis } from 'ioredis';
import { InputError, JudgeError, messageOf } from '../core/errors.ts';
import { VERSION } from '../core/version.ts';

/** Each version has its own queue, so that no worker takes a job that it might judge differently. */
export const QUEUE = `tilejudge-${VERSION}`;

const CONNECT_MS = 5000;
const RETRY_MS = 250;

export interface Connection {
  readonly redis: Redis;
  /** The server's address with no password, to show. */
  readonly address: string;
}

/** Node sends no name unless it is given one, and hosted servers route by it. TLS allows no address or final dot. */
function serverNameOf({ hostname }: URL): string | undefined {
  return isIP(hostname.replace(/^\[|\]$/g, '')) ? undefined : hostname.replace(/\.$/, '');
}

/** Fails at once if the server cannot be reached. After that, it reconnects for ever. */
export async function connect(given: string): Promise<Connection> {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  // The text is not repeated, since it may hold a password.
  if (!url?.host || !/^rediss?:$/.test(url.protocol) || !/^\/?\d*$/.test(url.pathname) || url.hash || url.search) {
    throw new InputError(
      (option) =>
        `${option('redis')} is not a Redis URL. Write redis://HOST:PORT, or rediss:// for TLS, and put a password in TILEJUDGE_REDIS_PASSWORD.`,
    );
  }
  const address = `${url.protocol}//${url.host}`;
  let wasReady = false;
  let cause: unknown;
  const redis = new Redis(`${address}${url.pathname}`, {
    username: percentDecoded(url.username) || undefined,
    password: percentDecoded(url.password) || process.env.TILEJUDGE_REDIS_PASSWORD,
    ...(url.protocol === 'rediss:' && { tls: { servername: serverNameOf(url) } }),
    lazyConnect: true,
    maxRetriesPerRequest: null,
    retryStrategy: () => (wasReady ? RETRY_MS : null),
  });
  redis.on('error', (error) => {
    cause ??= error;
  });
  const timer = setTimeout(() => {
    cause ??= 'it did not answer';
    redis.disconnect();
  }, CONNECT_MS);
  try {
    await redis.connect();
    await redis.ping();
  } catch (error) {
    redis.disconnect();
    throw new JudgeError(
      `Cannot use Redis at ${address}: ${messageOf(cause ?? error).replace(/\.$/, '')}. Check that it is running, and the address and password.`,
    );
  } finally {
    clearTimeout(timer);
  }
  wasReady = true;
  return { redis, address };
}
