/** Form controls. */
import type { MountainScoring, Side } from "harmonies-client";
import { useId } from "preact/hooks";
import { useCatalog } from "../server/catalog";
import { t } from "../texts";
import { duration } from "../words";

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

interface TextProps extends Field<string> {
  label: string;
  placeholder?: string;
  maxLength?: number;
  autofocus?: boolean;
  required?: boolean;
}

export function TextField({ label, onChange, ...input }: TextProps) {
  return (
    <label class="field">
      <span>{label}</span>
      <input
        type="text"
        autocomplete="off"
        onInput={({ currentTarget }) => onChange(currentTarget.value)}
        {...input}
      />
    </label>
  );
}

export function NameField(field: TextProps) {
  const most = useCatalog().limits.max_name_length;
  return <TextField placeholder={t("optional")} maxLength={most} {...field} />;
}

export function ClockChoice({ needed, ...field }: Field<number | null> & { needed: boolean }) {
  const clocks = [...(needed ? [] : [null]), 30, 60, 120, 300, 86400].map(
    (seconds) =>
      [
        seconds,
        seconds ? t("option.clock", { time: duration(seconds) }) : t("new.noClock"),
      ] as const,
  );
  return <Menu label={t("new.clock")} options={clocks} {...field} />;
}

export function SpiritsSwitch(field: Field<boolean>) {
  return <Switch label={t("new.spirits")} note={t("new.spiritsNote")} {...field} />;
}

export function RatedSwitch(field: Field<boolean>) {
  return <Switch label={t("new.rated")} note={t("new.ratedNote")} {...field} />;
}

/** Gives each field of a form its `value` and `onChange`. */
export function binder<Form>(form: Form, change: (part: Partial<Form>) => void) {
  return <Name extends keyof Form>(name: Name): Field<Form[Name]> => ({
    value: form[name],
    onChange: (value) => change({ [name]: value } as unknown as Partial<Form>),
  });
}

export function SideChoice(field: Field<Side>) {
  const options = useCatalog().sides.map(
    ({ name, water }) => [name, `${name}: ${t(`new.water.${water}`)}`] as const,
  );
  return <Choice label={t("new.side")} options={options} {...field} />;
}

export function MountainChoice(field: Field<MountainScoring>) {
  const { mountains } = useCatalog().scales;
  const options = (["standard", "linear"] as const).map(
    (scale) => [scale, mountains[scale].join(", ")] as const,
  );
  return <Choice<MountainScoring> label={t("new.mountains")} options={options} {...field} />;
}
