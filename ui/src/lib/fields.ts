import type { Field } from "#/bindings";

/** A field as it may be seen: any secret in it is dots. */
export const shown = (field: Field): string => (typeof field === "string" ? field : field.shown);
