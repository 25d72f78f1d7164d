declare module "*.css";
declare module "*.worker.js" {
  /** Relative to the script that imports it. */
  const path: string;
  export default path;
}
