import { serve } from "../../../provider/plugin/serve";
import toy from "./toy";

void serve(toy);
