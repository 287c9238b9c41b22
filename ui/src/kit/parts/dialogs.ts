export function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}
