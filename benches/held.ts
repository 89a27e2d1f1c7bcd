const releases: (() => Promise<unknown>)[] = [];

/** Keeps what a `with...` function opens for later cases, until `releaseHeld`. */
export function hold<Value>(open: (use: (value: Value) => Promise<void>) => Promise<void>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const closed = open((value) => {
      resolve(value);
      return new Promise((release) => {
        releases.push(() => {
          release();
          return closed;
        });
      });
    });
    closed.catch(reject);
  });
}

export async function releaseHeld(): Promise<void> {
  for (const release of releases.splice(0)) await release();
}
