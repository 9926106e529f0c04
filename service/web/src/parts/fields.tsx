/** Form controls. */
import type { MountainScoring, Side } from "harmonies-client";
import { useId } from "preact/hooks";
import { useCatalog } from "../server/catalog";

interface Field<T> {
  value: T;
  onChange: (value: T) => void;
}

interface ChoiceProps<T> extends Field<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
}

/** A few options side by side. */
export function Choice<T>({ label, options, value, onChange }: ChoiceProps<T>) {
  const group = useId();
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="segments">
        {options.map(([option, text]) => (
          <label>
            <input
              type="radio"
              name={group}
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Menu<T>({ label, options, value, onChange }: ChoiceProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={String(value)}
        onChange={({ currentTarget }) => {
          const chosen = options[currentTarget.selectedIndex];
          if (chosen) onChange(chosen[0]);
        }}
      >
        {options.map(([option, text]) => (
          <option value={String(option)}>{text}</option>
        ))}
      </select>
    </div>
  );
}

export function Switch({
  label,
  note,
  value,
  onChange,
}: Field<boolean> & { label: string; note: string }) {
  return (
    <label class="switch">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      <span>
        {label} <small>{note}</small>
      </span>
    </label>
  );
}

export function NameField({ label, value, onChange }: Field<string> & { label: string }) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        value={value}
        placeholder="Optional"
        autocomplete="off"
        maxLength={useCatalog().limits.max_name_length}
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
      />
    </label>
  );
}

export function SideChoice(field: Field<Side>) {
  const options = useCatalog().sides.map(({ name, water }) => [name, `${name}: ${water}`] as const);
  return <Choice label="Board side" options={options} {...field} />;
}

export function MountainChoice(field: Field<MountainScoring>) {
  const options = [
    ["standard", "1, 3, 7"],
    ["linear", "1, 2, 3"],
  ] as const;
  return <Choice<MountainScoring> label="Mountain points" options={options} {...field} />;
}
