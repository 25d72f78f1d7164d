import { access } from "../session/live";

export const portraitUrl = (portrait: string) => `pictures/${access.value?.table}/${portrait}`;

export const tileUrl = (picture: string, tile: string) => `${portraitUrl(picture)}/${tile}`;
