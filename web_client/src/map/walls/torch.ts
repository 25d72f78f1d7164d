import { send } from "../../session/store";

export const TORCH_FT = 30;

export const carryLight = (character: string, feet: number) =>
  send({ type: "carry_light", character, feet });
