export function greet(name: string): string {
  return `Hello, ${name}!`;
}

// Nothing imports this, so it is not in the bundle.
export function dismiss(name: string): string {
  return `Goodbye, ${name}!`;
}
