import { word } from "./ping.js";
export const pong = () => word + " pong";
