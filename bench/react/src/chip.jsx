import * as Menu from "@radix-ui/react-dropdown-menu";
import { useState } from "react";
import { Gate } from "./gate.jsx";

const presets = [
  { name: "read-only", label: "Read Only", detail: "The agent can read. Anything else is blocked, or you are asked." },
  { name: "workspace-write", label: "Workspace Write", detail: "The agent can also change files in the workspace, including code that you later run." },
  { name: "danger-full-access", label: "Full access", detail: "The agent can do anything on this computer, without asking." },
];

export function Chip() {
  const [value, setValue] = useState("workspace-write");
  const [asking, setAsking] = useState(false);
  const label = presets.find((preset) => preset.name === value)?.label;
  return (
    <>
      <Menu.Root modal={false}>
        <Menu.Trigger aria-label={`Permission: ${label}`}>{label}</Menu.Trigger>
        <Menu.Portal>
          <Menu.Content className="card" side="top" align="start" sideOffset={4}>
            <Menu.RadioGroup value={value} onValueChange={(name) => (name === "danger-full-access" ? setAsking(true) : setValue(name))}>
              {presets.map((preset) => (
                <Menu.RadioItem className="item" key={preset.name} value={preset.name}>
                  {preset.label} <Menu.ItemIndicator>✓</Menu.ItemIndicator>
                  <small>{preset.detail}</small>
                </Menu.RadioItem>
              ))}
            </Menu.RadioGroup>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      <Gate open={asking} onOpenChange={setAsking} onConfirm={() => setValue("danger-full-access")} />
    </>
  );
}
