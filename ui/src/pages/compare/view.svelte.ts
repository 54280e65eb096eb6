// Which of Compare's views is shown. It is kept while the user is on other pages.
export const VIEWS = ["differences", "table", "text", "projects"] as const;

export const compare = $state<{ view: (typeof VIEWS)[number] }>({ view: "differences" });
