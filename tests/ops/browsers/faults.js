// The page's first script in these tests, since WebKit's driver neither tells of errors nor runs a script early.
// The notes outlast a reload.

for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, ({ error, reason, message, violatedDirective }) => {
    const thrown = error ?? reason;
    const note = thrown ? `${thrown}\n${thrown.stack}` : (message ?? violatedDirective);
    sessionStorage.faults = `${sessionStorage.faults ?? ""}${kind}: ${note}\n`;
  });
}
