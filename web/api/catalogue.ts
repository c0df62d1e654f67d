// The package ships the true types in place of these: tools/pack-npm.ts makes them from the catalogue.
type Settings = Record<string, unknown>;
export type Methods = Record<string, Settings>;
export type Generators = Record<string, Settings>;
export type Reading = Settings;
