#!/usr/bin/env node
import { runProvider } from "./program";

runProvider();
