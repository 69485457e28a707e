/** The second half of a double click would land on the next page, and there skip a contest or pick a name. */
export function ignoreClicksMeantForTheLastPage(): void {
  let first: EventTarget | null = null;
  const check = (event: MouseEvent): void => {
    if (event.detail <= 1) first = event.target;
    else if (first instanceof Node && !first.isConnected) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener('click', check, { capture: true });
}
