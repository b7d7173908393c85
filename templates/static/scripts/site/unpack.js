// In a large report, a text's or an author's page is a stub that puts the real one in its place.
"use strict";
{
  const [pack, place] = document.currentScript.dataset.page.split("/");
  addEventListener("load", async () => {
    try {
      const page = (await inkseam.data(pack))[place];
      document.open();
      document.write(page);
      document.close();
    } catch (error) {
      document.body.append(error.message);
    }
  });
}
