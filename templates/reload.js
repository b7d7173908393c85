// Added to each page by `inkseam serve`, and no part of a published site.
{
  const shown = document.currentScript.dataset.edition;
  setInterval(async () => {
    const current = await fetch("/.edition").then((reply) => reply.text(), () => shown);
    if (current !== shown) location.reload();
  }, 500);
}
