import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Choice } from '../../protocol/inspector';

interface ChoiceProps<T extends string> {
  label: string;
  choices: readonly Choice<T>[];
  value: T;
  onChange: (value: T) => void;
}

const TAB_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function Tabs<T extends string>({ label, choices, value, onChange }: ChoiceProps<T>): JSX.Element {
  const onKeyDown = (event: KeyboardEvent, index: number): void => {
    const step = TAB_STEPS[event.key];
    if (!step) return;
    const next = (event.currentTarget as HTMLElement).parentElement?.children[
      (index + step + choices.length) % choices.length
    ];
    (next as HTMLElement).focus();
    (next as HTMLElement).click();
  };
  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {choices.map((choice, index) => (
        <button
          key={choice.value}
          role="tab"
          aria-selected={choice.value === value}
          tabIndex={choice.value === value ? 0 : -1}
          onClick={() => onChange(choice.value)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {choice.label}
        </button>
      ))}
    </div>
  );
}

export function Select<T extends string>({ label, choices, value, onChange }: ChoiceProps<T>): JSX.Element {
  const optionsOf = (name: string | undefined): JSX.Element[] =>
    choices
      .filter(({ group }) => group === name)
      .map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ));
  const groups = [...new Set(choices.map(({ group }) => group))];
  return (
    <label class="field">
      <span>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value as T)}>
        {groups.map((name) =>
          name === undefined ? optionsOf(name) : <optgroup label={name}>{optionsOf(name)}</optgroup>,
        )}
      </select>
    </label>
  );
}

const TYPING_PAUSE_MS = 120;

interface TextBoxProps {
  label: string;
  placeholder?: string;
  value: string;
  onChange: (value: string) => void;
}

/** Reports its text at each pause in typing. */
export function TextBox({ label, placeholder = label, value, onChange }: TextBoxProps): JSX.Element {
  const [text, setText] = useState(value);
  const latest = useRef({ reported: value, onChange }).current;
  latest.onChange = onChange;
  useEffect(() => {
    // The echo of our own report must not undo what has been typed since.
    if (value !== latest.reported) setText((latest.reported = value));
  }, [value]);
  useEffect(() => {
    if (text === latest.reported) return;
    const timer = setTimeout(() => latest.onChange((latest.reported = text)), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      value={text}
      onInput={(event) => setText(event.currentTarget.value)}
    />
  );
}

interface ToggleProps {
  pressed: boolean;
  title?: string;
  onChange: (pressed: boolean) => void;
  children: ComponentChildren;
}

export function Toggle({ pressed, title, onChange, children }: ToggleProps): JSX.Element {
  return (
    <button class="toggle" aria-pressed={pressed} title={title} onClick={() => onChange(!pressed)}>
      {children}
    </button>
  );
}
