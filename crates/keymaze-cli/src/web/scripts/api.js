// Orders to the editor's server. web/request.rs lists them.

/**
 * @param {unknown} order
 * @returns {Promise<Response>} It fails with the server's reason.
 */
export async function send(order) {
  const response = await fetch(`/order${location.search}`, { method: 'POST', body: JSON.stringify(order) }).catch(() => {
    throw new Error('keymaze edit is no longer running, so nothing can be solved or saved');
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {unknown} order */
export async function ask(order) {
  return (await send(order)).json();
}
