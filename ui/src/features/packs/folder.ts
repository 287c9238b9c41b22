import { refuse } from '../../api/problem';

export function isWholePath(path: string): boolean {
  return /^([/\\]|[a-z]:[/\\])/i.test(path);
}

/** Any other path would begin wherever Passlight happened to be started. Throws a Problem. */
export function wholePath(typed: string): string {
  // Windows puts quotes around a path that is copied.
  const path = typed.trim().replace(/^"(.*)"$/, '$1');
  if (isWholePath(path)) return path;
  return refuse(
    path ? `“${path}” is not a whole path.` : 'No folder is named.',
    'Give one such as /media/stick/passlight-pack or E:\\passlight-pack.',
  );
}

export function inside(folder: string, name: string): string {
  const separator = folder.startsWith('/') ? '/' : '\\';
  return folder.endsWith(separator) ? folder + name : folder + separator + name;
}
