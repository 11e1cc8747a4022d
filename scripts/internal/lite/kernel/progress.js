// JupyterLab's own notices will not do for progress: one that is dismissed
// just after an update comes back, and then spins for ever.
const corner = Object.assign(document.createElement("div"), { className: "prunelab-progress", role: "status" });

/**
 * Says in a corner of the page what the lab is waiting for, once that has taken a second.
 * @template T
 * @param {Promise<T>} work
 * @param {() => string} describe
 */
export async function withProgress(work, describe) {
  if (!corner.isConnected) document.body.append(corner);
  const line = corner.appendChild(document.createElement("div"));
  const timer = setInterval(() => (line.textContent = describe()), 1000);
  try {
    return await work;
  } finally {
    clearInterval(timer);
    line.remove();
  }
}
