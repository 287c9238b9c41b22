import type { LocalModel } from '../../api/types';
import { bytes } from '../../kit/text/format';

/** Size, memory and licence. */
export function figuresOf(model: LocalModel): string[] {
  return [
    sizeOf(model),
    `Needs about ${bytes(model.memory_bytes)} of memory`,
    `Licence: ${model.licence ?? 'unknown'}`,
  ];
}

function sizeOf({ download_bytes, disk_bytes, ready }: LocalModel): string {
  if (download_bytes === null) return 'Your own file';
  if (ready) return disk_bytes > 0 ? `${bytes(disk_bytes)} on disk` : 'On this computer';
  // While it is converted, the download and the new file are both on disk.
  if (disk_bytes >= download_bytes) return 'Downloaded, but not ready yet';
  if (disk_bytes > 0) return `${bytes(disk_bytes)} of ${bytes(download_bytes)} downloaded`;
  return `${bytes(download_bytes)} to download`;
}
