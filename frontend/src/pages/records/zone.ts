/** A visitor has no account to hold a time zone, so a cookie tells the server which date is theirs. */
export function showOwnDate(shownZone: string): void {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  const cookie = `time_zone=${timeZone}`;
  const isSet = () => document.cookie.split("; ").includes(cookie);
  if (timeZone === shownZone || isSet()) return;
  // biome-ignore lint/suspicious/noDocumentCookie: older Safari and Firefox have no cookieStore
  document.cookie = `${cookie}; path=/; samesite=lax`;
  if (isSet()) location.reload();
}
