import { pong } from "./pong.js";
export const word = "ping", ping = () => pong();
