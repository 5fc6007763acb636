// Handing text to the reader.

/** Makes `button` copy the text of `field`. Where that is forbidden, the text is selected. */
export function offerCopy(button, field) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(field.value);
      button.textContent = "Copied";
    } catch {
      field.select();
      button.textContent = "Selected: now copy it";
    }
    setTimeout(() => {
      button.textContent = label;
    }, 2500);
  });
}
