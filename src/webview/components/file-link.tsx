import type { JSX } from 'preact';
import type { Link } from '../../protocol/inspector';
import { fileName } from '../format';
import { act, host } from '../host';
import { navigate } from '../saved-state';

export function FileLink({ link }: { link: Link }): JSX.Element {
  const open = (): void =>
    link.line === undefined ? navigate({ view: 'objects', file: link.file }) : act('openLink', link);
  return (
    <button class="link wrap" title={link.file} onClick={open}>
      {link.label}
    </button>
  );
}

interface PickerProps {
  /** Heads the editor's list of binaries. */
  title: string;
  prompt: string;
  file?: string;
  onPick: (file: string) => void;
}

export function BinaryPicker({ title, prompt, file, onPick }: PickerProps): JSX.Element {
  const pick = async (): Promise<void> => {
    const picked = await host.call('pickBinary', { title });
    if (picked !== undefined) onPick(picked);
  };
  return (
    <button title={file} onClick={() => void pick()}>
      {file === undefined ? prompt : fileName(file)}
    </button>
  );
}
