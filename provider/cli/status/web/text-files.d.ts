// The bundler puts these files into the executable as text.

declare module "*.browser.js" {
  const text: string;
  export default text;
}

declare module "*.css" {
  const text: string;
  export default text;
}
