import config from "../deno.json" with { type: "json" };

/** The package's name on JSR. */
export const PACKAGE_NAME: string = config.name;

/** The release that is running. */
export const VERSION: string = config.version;
