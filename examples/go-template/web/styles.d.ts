// Tells the type checker that a style sheet can be imported.
declare module '*.css';
