// Logs what an asynchronous `action` resolves to, or the name of what it rejects with.
async function settle(label, action) {
  try {
    log(label, await action());
  } catch (error) {
    log(label, "rejects", error && error.name ? error.name : error);
  }
}
