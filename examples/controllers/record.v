// Drives the controllers for 20,000 random cycles, with a reset every few hundred, into dump.vcd.
// +seed=N draws other cycles, and +print shows the outputs of each.
`timescale 1ns / 1ps
module record;
  reg clk = 0, rst = 1;
  reg [31:0] random = 0;
  wire [12:0] outputs;
  integer seed;

  framer framer (.clk(clk), .rst(rst), .rx(random[0]), .shift(outputs[0]), .done(outputs[1]), .error(outputs[2]));
  arbiter arbiter (.clk(clk), .rst(rst), .req(random[4:1]), .grant(outputs[6:3]));
  debouncer debouncer (.clk(clk), .rst(rst), .button(random[5]), .level(outputs[7]), .pressed(outputs[8]));
  hdlc hdlc (.clk(clk), .rst(rst), .line(random[6]), .flag(outputs[9]), .abort(outputs[10]), .stuffed(outputs[11]));
  parser parser (.clk(clk), .rst(rst), .data(random[14:7]), .complete(outputs[12]));

  initial begin
    if (!$value$plusargs("seed=%d", seed)) seed = 1;
    $dumpfile("dump.vcd");
    $dumpvars(0, record);
    repeat (20000) begin
      #5 if (!rst && $test$plusargs("print")) $display("%b", outputs);
      clk = 1;
      #5 clk = 0;
      random = $random(seed) >> 17;  // The low bits of $random repeat too soon.
      rst = $random(seed) % 300 == 0;
    end
    $finish;
  end
endmodule
