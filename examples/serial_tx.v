// A serial transmitter with 13 cycles to a bit. Running it writes serial_tx.vcd: 9,000 random cycles.
`timescale 1us / 1us
module serial_tx;
  reg clk = 0, rst = 1, start = 0, busy = 0;
  reg [7:0] data = 0;
  reg [9:0] frame = 10'h3ff;
  reg [3:0] cycles = 0, bits = 0;
  wire tx = frame[0];
  integer seed = 1;

  always @(posedge clk)
    if (rst) {busy, frame} <= {1'b0, 10'h3ff};
    else if (!busy) begin
      if (start) {busy, frame, cycles, bits} <= {1'b1, 1'b1, data, 1'b0, 8'd0};
    end else if (cycles < 12) cycles <= cycles + 1;
    else {busy, frame, cycles, bits} <= {bits < 9, 1'b1, frame[9:1], 4'd0, bits + 4'd1};

  initial begin
    $dumpfile("serial_tx.vcd");
    $dumpvars(0, clk, rst, start, data, busy, tx);
    repeat (9000) begin
      #1 clk = 1;
      #1 clk = 0;
      rst   = 0;
      start = {$random(seed)} % 12 == 0;
      if ({$random(seed)} % 3 == 0) data = $random(seed);
    end
    $finish;
  end
endmodule
