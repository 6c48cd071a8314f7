// Finds HDLC's flag (six 1s between 0s), its abort (seven 1s), and the 0 stuffed after five 1s.
module hdlc (
    input  wire clk,
    input  wire rst,
    input  wire line,
    output wire flag,
    output wire abort,
    output wire stuffed
);
  reg [2:0] ones;

  always @(posedge clk) ones <= rst || !line ? 3'd0 : ones + (ones != 7);

  assign flag    = ones == 6 && !line;
  assign abort   = ones >= 6 && line;
  assign stuffed = ones == 5 && !line;
endmodule
